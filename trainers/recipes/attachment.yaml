# The scorer that gives each measure to its segment, angle or arc. The shipped one, which lies
# beside the recogniser, was trained with --data set to the folder of the public sets.
stage: attachment
output_dir: runs/attachment
generated_figures: 1500
max_steps: 1500
