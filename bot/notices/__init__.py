"""Who is told what, and when: turn notices, news and the daily digest."""
