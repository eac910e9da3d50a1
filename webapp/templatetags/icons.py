"""Line icons on a 24-unit grid. They are decoration: text always stands beside them."""

from django import template
from django.utils.html import format_html

register = template.Library()

CIRCLE = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z"
SVG_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "ban": f"{CIRCLE}M5.6 5.6l12.8 12.8",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "box": "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
    "briefcase": "M3 8h18v11H3zM9 8V5h6v3M3 13h18",
    "building": "M3 9l9-5 9 5zM6 12v5M12 12v5M18 12v5M3 20h18",
    "bulb": "M9 17v-3a6 6 0 1 1 6 0v3zM10 21h4",
    "calendar": "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
    "camera": "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
    "card": "M3 6h18v12H3zM3 10h18M7 14.5h3",
    "chart": "M4 4v16h16M9 16v-4M13 16V8M17 16v-6",
    "chat": "M4 5h16v11h-9l-4 4v-4H4z",
    "clock": f"{CIRCLE}M12 7v5l3 2",
    "cloud": "M7 18a4 4 0 0 1-.5-8 6 6 0 0 1 11.5 1 3.5 3.5 0 0 1 0 7z",
    "door": "M6 21V3h12v18M3 21h18M14 12h1",
    "download": "M12 3v12M8 11l4 4 4-4M5 20h14",
    "eye": "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
    "file": "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
    "folder": "M3 5h6l2 3h10v11H3z",
    "fridge": "M6 3h12v18H6zM6 10h12M9 6v1M9 13v3",
    "grid": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "heart": "M12 20l-7.5-8a4.7 4.7 0 0 1 7.5-5.5A4.7 4.7 0 0 1 19.5 12z",
    "history": "M4 12a8 8 0 1 0 2.5-5.8L4 9M4 4v5h5M12 8v4l3 2",
    "home": "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
    "id": "M3 5h18v14H3zM9 8.5a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4zM6 16q3-3.5 6 0M15 10h3M15 14h3",
    "info": f"{CIRCLE}M12 11v6M12 7.5v.1",
    "key": "M8 12a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM11 13l9-9M16 8l3 3",
    "leaf": "M6 18Q3 5 20 4q0 16-14 14zM4 20l10-10",
    "link": "M10 14l4-4M11 7l1-1a4.2 4.2 0 0 1 6 6l-1 1M13 17l-1 1a4.2 4.2 0 0 1-6-6l1-1",
    "list": "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
    "lock": "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
    "mail": "M3 6h18v12H3zM3 7l9 7 9-7",
    "microphone": "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM6 11a6 6 0 0 0 12 0M12 17v4",
    "mixed": f"{CIRCLE}M12 3v18M12 8h7M12 12h9M12 16h7",
    "more": f"{CIRCLE}M8 12v.1M12 12v.1M16 12v.1",
    "music": "M9 18V6l11-2v12M9 18a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM20 16a3 3 0 1 1-6 0 3 3 0 0 1 6 0z",
    "next": "M9 5l7 7-7 7",
    "off": "M6 6l12 12M18 6L6 18",
    "on": "M4 13l5 5L20 7",
    "people": "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 2 3 5",
    "person": "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM5 21a7 6 0 0 1 14 0",
    "phone": "M7 3h10v18H7zM11 18h2",
    "pin": "M12 21l-5.5-8a6.5 6.5 0 1 1 11 0zM12 8a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z",
    "plane": "M12 3q1.5 1 1.5 6l7.5 5v2l-7.5-2v4l2.5 2v1l-4-1-4 1v-1l2.5-2v-4L3 16v-2l7.5-5Q10.5 4 12 3z",
    "play": "M7 4l13 8-13 8z",
    "plug": "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
    "plus": "M12 5v14M5 12h14",
    "printer": "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
    "question": f"{CIRCLE}M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v2M12 17v.1",
    "redo": "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
    "repeat": "M4 11a5 5 0 0 1 5-4h11l-3-3M20 13a5 5 0 0 1-5 4H4l3 3",
    "search": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
    "share": "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
    "shield": "M12 3l8 3q0 12-8 15-8-3-8-15z",
    "shop": "M3 10l2-6h14l2 6zM5 10v10h14V10M10 20v-5h4v5",
    "sliders": "M4 7h16M4 17h16M9 4v6M15 14v6",
    "sparkle": "M11 5q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8zM19 3v4M17 5h4",
    "speaker": "M7 3h10v18H7zM12 12a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM12 7v.1",
    "tag": "M3 3h8l10 10-8 8L3 11zM7.5 7.5v.1",
    "thermometer": "M10 14V5a2 2 0 0 1 4 0v9a4 4 0 1 1-4 0z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
    "tv": "M3 5h18v12H3zM8 21h8",
    "undo": "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
    "vacuum": f"{CIRCLE}M12 7a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM4 15h16",
    "video": "M3 6h12v12H3zM15 10l6-3v10l-6-3",
    "warning": "M12 3l10 18H2zM12 10v5M12 18v.1",
    "washer": "M5 3h14v18H5zM12 10a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM8 6h2",
    "watch": "M7 7h10v10H7zM9 7l1-4h4l1 4M9 17l1 4h4l1-4M12 10v2h2",
    "wrench": "M4 17l7-7a5 5 0 0 1 6-6l-2 3 2 2 3-2a5 5 0 0 1-6 6l-7 7z",
}


@register.simple_tag
def icon(name: str) -> str:
    """Render an icon as inline SVG. A domain may name any icon, so an unknown name gives nothing."""
    if name not in SVG_PATHS:
        return ""
    return format_html('<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', SVG_PATHS[name])
