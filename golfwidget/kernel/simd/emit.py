from golfwidget.kernel.simd.lanes import NARROW_BITS as NARROW_BITS  # MOVED
from golfwidget.kernel.simd.lanes import SMALL_BITS as SMALL_BITS  # MOVED
from golfwidget.kernel.simd.lanes import WIDE_BITS as WIDE_BITS  # MOVED
from golfwidget.kernel.simd.lanes import WIDTH as WIDTH  # MOVED
