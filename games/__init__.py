"""Tables and the hands played at them: seats, moves, clocks, fair deals and replays."""
