"""Stories in a vertical plane: ladders, wires, shadows, mirrors and lines of sight."""
