"""Sample rosters and ready workbooks, shipped as `xlrules.workbooks`."""
