"""What all games share: figures, free rolls, the clock, prompts, turns and house rules."""
