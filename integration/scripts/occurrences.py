"""Read a calendar with icalendar, and print in UTC each time that its recurring events start."""

import sys
from datetime import UTC
from pathlib import Path

from dateutil.rrule import rrulestr
from icalendar import Calendar

for event in Calendar.from_ical(Path(sys.argv[1]).read_bytes()).walk("VEVENT"):
    if event.errors:
        sys.exit(f"{event.errors}")
    for start in rrulestr(event["RRULE"].to_ical().decode(), dtstart=event["DTSTART"].dt):
        print(start.astimezone(UTC).strftime("%a%d,%H"))
