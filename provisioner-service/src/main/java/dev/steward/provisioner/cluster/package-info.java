/** Models and applications as Kubernetes objects. */
@NullMarked
package dev.steward.provisioner.cluster;

import org.jspecify.annotations.NullMarked;
