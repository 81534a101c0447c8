# Gets ready to run examples under validation. Their pictures go to $out.
source scripts/lib/packages.sh
need_to_draw
need_to_validate
install_missing
out=$PWD/target/examples
mkdir -p "$out"
# Newer validation layers miss whole kinds of hazard without these.
export VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC=1
export VK_KHRONOS_VALIDATION_SYNCVAL_LOAD_OP_AFTER_STORE_OP_VALIDATION=1
