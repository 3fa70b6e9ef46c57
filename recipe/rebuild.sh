#!/usr/bin/env bash
# Rebuild classifier/model. With TEACHER=keep, the committed teacher's scores are used as they are.
set -euo pipefail
chat=$1
work=build/recipe

if [ "${TEACHER:-}" != keep ]; then
    .venv/bin/python -m recipe.prepare_teacher "$chat" "$work"
    .venv/bin/python -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet --requirement recipe/teacher-requirements.txt
    "$work/venv/bin/python" recipe/teacher.py "$work"
    sort "$work/teacher_scores.tsv" >recipe/teacher_scores.tsv
fi
.venv/bin/python -m recipe.student "$chat" "$work/model" --vectors "${VECTORS:-en_core_web_lg}"
cp "$work"/model/* classifier/model/
