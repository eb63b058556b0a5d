// The dice box.
