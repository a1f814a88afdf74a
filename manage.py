#!/usr/bin/env python
from gorbclub.cli import main

if __name__ == "__main__":
    main()
