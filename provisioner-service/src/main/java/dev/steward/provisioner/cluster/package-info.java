/** The provisioner's ports to Kubernetes, and their implementations. */
@NullMarked
package dev.steward.provisioner.cluster;

import org.jspecify.annotations.NullMarked;
