from golfwidget.policies.basic import check_to_move as check_to_move  # MOVED
from golfwidget.policies.basic import exit_slot as exit_slot  # MOVED
from golfwidget.policies.basic import mirror_key as mirror_key  # MOVED
