"""What to offer at the cursor, for any front end. It starts at `offer_maker.OfferMaker`."""
