"""Translation from Java 17 to C# 12."""

from pathlib import Path

from sapflow.features.translate.rules.direction import Direction
from sapflow.features.translate.to_csharp.program import JavaProgram

DIRECTION = Direction(Path(__file__).parent, JavaProgram)
