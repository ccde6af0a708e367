package dev.steward.cli.apply;

import dev.steward.cli.view.GuardRailEntry;
import dev.steward.events.spec.GuardRails;
import java.util.List;

/** Names the guard rails that a new definition leaves out. A {@code created} event replaces them all. */
final class DroppedGuardRails {
    private DroppedGuardRails() {}

    /** Returns names such as {@code quota.pods}. */
    static List<String> between(GuardRails before, GuardRails after) {
        List<String> kept =
                GuardRailEntry.allOf(after).stream().map(GuardRailEntry::path).toList();
        return GuardRailEntry.allOf(before).stream()
                .filter(entry -> !kept.contains(entry.path()))
                .map(entry -> entry.field().equals("secrets") ? entry.path() + " (the Secret stays)" : entry.path())
                .toList();
    }
}
