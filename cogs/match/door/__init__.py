"""The ways in: `/play`, `/games`, `/help`, **Play my turns** and the Apps menu."""
