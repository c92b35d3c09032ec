//! Scores, filters and requests.
