package dev.steward.events;

import java.time.Duration;

/** The most that an event may hold. Anything larger is refused, naming the limit. */
public final class Limits {
    /** Bytes in the value of an input record. */
    public static final int EVENT_BYTES = 512 * 1024;
    /** Levels of JSON objects and arrays. */
    public static final int NESTING = 32;
    /** Objects, arrays, texts, numbers and booleans in an input event. Each takes far more memory than bytes. */
    public static final int VALUES = 20_000;

    /** The largest integer that every JSON reader keeps exactly. New events stay {@linkplain Versions well below it}. */
    public static final long VERSION = (1L << 53) - 1;

    public static final int SCALE = 1000;
    /** The replicas of all of an application's workloads together. */
    public static final int PODS = 4000;
    /** The claims of an application's pods. One that several pods mount counts for each. */
    public static final int CLAIMS = 4000;
    /** Bytes in all the claims that Kubernetes makes from an application's templates, which it copies into each. */
    public static final int CLAIM_BYTES = 4_000_000;

    public static final int CONTAINERS = 64;
    public static final int STORAGE = 64;
    public static final int OBJECTS = 500;
    public static final int ADDRESSES = 64;
    public static final int AGENTS = 5000;
    public static final int RESOURCES = 5000;
    public static final Duration TIMEOUT = Duration.ofDays(365);
    /** Characters in a name of free form, such as an alias or an image. */
    public static final int NAME_LENGTH = 512;
    /** Characters in a PEM bundle. */
    public static final int CERTIFICATE_LENGTH = 64 * 1024;
    /** Characters in each text of a report, which is cut rather than refused. */
    public static final int MESSAGE_LENGTH = 2000;
    /** Ports of each unit in a report. The Service has them all. */
    public static final int REPORTED_PORTS = 100;

    private Limits() {}
}
