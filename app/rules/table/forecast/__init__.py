"""Playing a fight out many times to see how it tends to go. The games' own actions do all the fighting."""
