"""The mathematics of an absorbing Markov chain. It knows nothing of boards or rules."""
