"""The Chess Two family, by ManaBanker: one engine, of which each variant is a setting."""
