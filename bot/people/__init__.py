"""Who is asking, and what is known of them: settings, names, languages and untold news."""
