package dev.steward.events;

import java.time.Duration;

/** The size limits of events and reports. An event that exceeds one is refused with a message that names it. */
public final class EventLimits {
    /** The most bytes in the value of an input record. */
    public static final int EVENT_BYTES = 512 * 1024;
    /** The most levels of nested JSON objects and arrays. */
    public static final int NESTING = 32;
    /** The most JSON values in an input event. A parsed value takes far more memory than its text. */
    public static final int VALUES = 20_000;

    /**
     * The largest integer that every JSON reader keeps exactly. New events stay {@linkplain Versions well below it}.
     */
    public static final long VERSION = (1L << 53) - 1;

    public static final int SCALE = 1000;
    /** The most replicas of all of an application's workloads together. */
    public static final int PODS = 4000;
    /** The most claims of an application's pods. A claim that several pods mount counts once for each. */
    public static final int CLAIMS = 4000;
    /** The most bytes in all the claims that Kubernetes makes from an application's claim templates. */
    public static final int CLAIM_BYTES = 4_000_000;

    public static final int CONTAINERS = 64;
    public static final int STORAGE = 64;
    public static final int OBJECTS = 500;
    public static final int ADDRESSES = 64;
    public static final int AGENTS = 5000;
    public static final int RESOURCES = 5000;

    /** The most entries in each of a model's labels, annotations, quota and limits. */
    public static final int GUARD_RAIL_ENTRIES = 100;

    /** The most bytes in a model's annotations. Kubernetes allows twice as many, which leaves room for others'. */
    public static final int ANNOTATION_BYTES = 128 * 1024;

    /** The most Secrets of a model, and the most generated keys in each. */
    public static final int SECRETS = 64;

    public static final Duration TIMEOUT = Duration.ofDays(365);
    /** The most characters in a free-form name, such as an alias or an image. */
    public static final int NAME_LENGTH = 512;
    /** The most characters in a PEM bundle. */
    public static final int CERTIFICATE_LENGTH = 64 * 1024;
    /** The most characters in each text of a report. A longer text is cut, not refused. */
    public static final int MESSAGE_LENGTH = 2000;
    /** The most ports that a report lists for a unit. The Service still has them all. */
    public static final int REPORTED_PORTS = 100;

    private EventLimits() {}
}
