"""The web table: the referee's screen, the players' phones and the HTTP API. The browser holds no rules."""
