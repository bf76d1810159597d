#!/usr/bin/env bash
# Makes the Ogg files beside it. Needs ffmpeg.
set -euo pipefail
cd "$(dirname "$0")"

encode() { ffmpeg -v error -y -f lavfi -i "aevalsrc=$1" -c:a libvorbis -q:a 5 -fflags +bitexact "${@:2}"; }

encode "'0.5*sin(2*PI*t*if(lt(t,1),200,if(lt(t,5),400,800)))':s=22050:d=6" \
    -metadata LOOPSTART=22050 -metadata LOOPLENGTH=88200 three-tones.ogg
encode "0.5*sin(2*PI*t*300)|0.5*sin(2*PI*t*900):s=32000:d=0.5" left-and-right.ogg
