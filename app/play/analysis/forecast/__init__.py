"""Fight forecasts. They read a snapshot and are played in other processes, so no table ever waits for one."""
