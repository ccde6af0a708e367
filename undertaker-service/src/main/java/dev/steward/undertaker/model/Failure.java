package dev.steward.undertaker.model;

/** Why Kubernetes could not be read or written. */
public record Failure(String reason, String message) {
    Obstacle obstacle() {
        return new Obstacle("Cluster", "kubernetes", message);
    }
}
