/** The agents' Secrets in Kubernetes, and their logins to a controller. */
@NullMarked
package dev.steward.minion.agent;

import org.jspecify.annotations.NullMarked;
