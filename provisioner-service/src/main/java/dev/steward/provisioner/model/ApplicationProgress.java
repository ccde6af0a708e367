package dev.steward.provisioner.model;

/**
 * What the provisioner remembers of an application.
 *
 * @param lastSeen goes into reports while Kubernetes cannot be read, and never into a decision
 */
public record ApplicationProgress(Stage stage, Sighting lastSeen) {
    public static final ApplicationProgress NONE = new ApplicationProgress(Stage.ABSENT, Sighting.NO_NAMESPACE);
}
