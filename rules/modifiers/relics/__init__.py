"""The relics of the Expedition. Each is held by White, by Black or by both."""

from rules.modifiers.relics import bosses, king, lines, pawns, shadows, shift
from rules.modifiers.relics.relic import Relic

# Each sees the rays and the changes of those before it, so Vault comes last of the lines, and the
# tide turns after a piece has come back.
RELICS: tuple[type[Relic], ...] = (
    shift.FreeShift,
    shift.MasterKey,
    shift.Latch,
    shift.DoubleVision,
    lines.Switchback,
    lines.Ricochet,
    lines.Seam,
    lines.Vault,
    pawns.Sidestep,
    pawns.Spears,
    pawns.March,
    king.Steed,
    king.Bodyguard,
    king.Sinkhole,
    shadows.SolidShadows,
    shadows.Chrysalis,
    shadows.Afterlife,
    bosses.Hydra,
    bosses.ScorchedEarth,
    bosses.Tide,
)
