"""Rules for tonight: a game that ends in time, and is fair."""
