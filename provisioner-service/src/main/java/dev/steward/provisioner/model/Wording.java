package dev.steward.provisioner.model;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Phrases for messages. */
final class Wording {
    private static final int NAMED = 20;

    private Wording() {}

    static String listed(List<?> items) {
        String named = items.stream().limit(NAMED).map(String::valueOf).collect(joining(", "));
        return items.size() > NAMED ? named + " and " + (items.size() - NAMED) + " more" : named;
    }

    static String explained(String fact, String cause) {
        return cause.isEmpty() ? fact : fact + ": " + cause;
    }
}
