"""Result documents as text, charts and pages."""
