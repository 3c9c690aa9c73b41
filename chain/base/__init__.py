"""What every layer needs: errors, limits, work budgets, and names for arrays."""
