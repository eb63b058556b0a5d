"""Starting campaigns, and who sits at them."""

from app.play.campaigns.service import MAX_SEATS, Campaigns, NewCampaign, NewPlayer, NewSeat, add_seat

__all__ = ["MAX_SEATS", "Campaigns", "NewCampaign", "NewPlayer", "NewSeat", "add_seat"]
