package dev.steward.juju;

/** An agent's password. Printing it shows nothing of it. */
public record Password(String value) {
    @Override
    public String toString() {
        return "Password[hidden]";
    }
}
