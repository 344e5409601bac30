"""Tools for working on many deals: process pools, results files and confidence intervals."""
