"""The machinery that every game runs on. It knows nothing of HP, Luck or cards."""
