/** Reads, watches and deletes a model's namespace, volumes and cluster-scoped objects in Kubernetes. */
@NullMarked
package dev.steward.undertaker.cluster;

import org.jspecify.annotations.NullMarked;
