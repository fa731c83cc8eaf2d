"""`/class`, for tutors and their learners."""
