"""Models that other toolkits read or write."""
