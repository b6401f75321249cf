"""Read plane-geometry figures and solve problems about them."""
