package dev.steward.juju;

/** An agent's password. Its {@code toString} hides the value. */
public record JujuAgentPassword(String value) {
    @Override
    public String toString() {
        return "Password[hidden]";
    }
}
