"""What each command finds, as frozen records. `document.to_json` turns any of them into JSON values."""
