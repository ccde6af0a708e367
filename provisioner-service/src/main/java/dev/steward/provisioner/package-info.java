/** The provisioner: makes each model's namespace, and is the only writer of workloads and of agents' Secrets. */
@NullMarked
package dev.steward.provisioner;

import org.jspecify.annotations.NullMarked;
