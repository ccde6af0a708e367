/** Real Kafka, PostgreSQL and Kubernetes servers on loopback. */
@NullMarked
package dev.steward.sandbox.server;

import org.jspecify.annotations.NullMarked;
