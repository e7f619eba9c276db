"""How keys, accepted words and mends change the text. It starts at `composer.Composer`."""
