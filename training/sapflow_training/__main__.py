"""For `accelerate launch -m sapflow_training`."""

from sapflow_training.cli import main

if __name__ == "__main__":
    main()
