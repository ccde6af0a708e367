package dev.steward.undertaker.model;

import java.time.Duration;

/**
 * Why Kubernetes could not be read or written.
 *
 * @param retryAfter how long the server has asked to be left alone
 */
public record Failure(String reason, String message, Duration retryAfter) {
    public static final String REFUSED = "ClusterRefused";

    public Failure(String reason, String message) {
        this(reason, message, Duration.ZERO);
    }

    Obstacle obstacle() {
        return new Obstacle("Cluster", "kubernetes", message);
    }
}
