"""C# 12 to Java 17."""

from pathlib import Path

from sapflow.features.translate.rules.direction import Direction
from sapflow.features.translate.to_java.files import Files

DIRECTION = Direction(Path(__file__).parent, Files)
