"""Live tables: seats, hands, clocks and what each viewer sees."""
