"""HERO write-ups pasted as text. Each line is put as HERO Designer would store it, so one set of rules plays both."""
