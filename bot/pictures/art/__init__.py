"""Vector artwork, drawn with a `Pen` so that screens and printed kits share it."""
