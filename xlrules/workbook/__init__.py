"""The campaign workbook. Each sheet is laid out once, for native and `udf` formulas alike."""
