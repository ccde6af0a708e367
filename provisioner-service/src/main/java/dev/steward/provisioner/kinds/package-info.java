/** What is particular to each kind of Kubernetes object, as pure functions. A kind with no class here gets the defaults. */
@NullMarked
package dev.steward.provisioner.kinds;

import org.jspecify.annotations.NullMarked;
