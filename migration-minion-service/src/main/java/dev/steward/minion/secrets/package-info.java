/** Reads the agents' Secrets from Kubernetes. The minion never writes them. */
@NullMarked
package dev.steward.minion.secrets;

import org.jspecify.annotations.NullMarked;
